<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
        xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
  <url>
    <loc>https://shop.example/?q=thé&amp;page=2</loc>
    <priority>
      0.8
    </priority>
    <image:image><image:loc>https://shop.example/1.jpg</image:loc></image:image>
  </url>
  <url><loc>https://shop.example/about</loc><priority/></url>
</urlset>
