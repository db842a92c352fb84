"""Folders of Markdown, text and HTML files."""
