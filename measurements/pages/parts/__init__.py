"""What all researchers' pages share. It knows no design. Start at `page.Page`."""
