"""Internal. All that players read, in German and English, for every front end."""
