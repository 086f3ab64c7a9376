"""Programs that make the weights and tables that the package ships."""
