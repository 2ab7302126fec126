"""`gridwright app`: a local server, and the page that it shows. It uses only the public API."""
