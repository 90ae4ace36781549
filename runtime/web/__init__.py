"""Requests to other servers, and the policy on which addresses may be reached."""
