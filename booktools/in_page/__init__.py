"""Python in the web page: what runs there, what it is given, and the files that it needs."""
