"""Caribbean Stud at the table."""
