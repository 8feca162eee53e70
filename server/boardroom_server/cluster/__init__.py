"""What several nodes on one database share: leases, who is at which table, and served time."""
