"""JSON to batches (`rows`). `stream` first cuts out rows that are not one to a line."""
