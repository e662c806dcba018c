"""Tables in and out: answers, decks, track records and exports."""
