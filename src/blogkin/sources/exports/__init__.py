"""What blog platforms give their users as an export."""
