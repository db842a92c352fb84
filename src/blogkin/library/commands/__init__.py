"""The methods of `Library`, with one base class for each subject. facade.py joins them.

Each method receives its keywords as one frozen, validated options object (see keywords.py), and
passes only that down. Heavy modules are imported on use.
"""
