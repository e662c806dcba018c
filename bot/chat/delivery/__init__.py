"""Everything that reaches Discord without being a reply: results, edits and reminders."""
