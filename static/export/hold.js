// A static host sends a page's first view whatever the query asks, and 404.html for a packed page. This keeps the rest
// of that file from showing or running, so that no wrong figure is ever seen. start.js then writes the right view.

if (location.search || document.currentScript?.hasAttribute("data-missing")) document.write('<template id="the_held">');
