"""What the page can ask a worker to do. Each job is the pydantic model of its request."""
