"""What flows, scripts and deployments share: numbered versions that never change, and their admin pages."""
