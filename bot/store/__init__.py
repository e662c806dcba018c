"""All the SQL outside migrations."""
