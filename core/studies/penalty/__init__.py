"""What a price on large weights does: to a wild curve, to two weights, and to all of a table's."""
