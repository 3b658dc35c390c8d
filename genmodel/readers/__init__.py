"""Parse a file's bytes into a `Table`, then a `Dataset`. Only this package imports Arrow, calamine and chardet."""
