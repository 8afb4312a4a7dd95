"""Records with named fields: CSV, Excel, JSON and Parquet, and the one path from them to rows."""
