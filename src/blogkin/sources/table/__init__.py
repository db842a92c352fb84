"""Tables: CSV, TSV, JSON, JSON Lines, Parquet, workbooks and data frames."""
