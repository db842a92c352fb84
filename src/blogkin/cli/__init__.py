"""The command line: arguments in, calls to the facade, results out."""
