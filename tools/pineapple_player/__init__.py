"""The training of Crazy Pineapple's automatic player, and the measures of its strength."""
