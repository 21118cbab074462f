"""GIFs, stills and the page that shows them."""
