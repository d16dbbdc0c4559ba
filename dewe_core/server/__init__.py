"""What one server shares among its visitors, and who may do what."""
