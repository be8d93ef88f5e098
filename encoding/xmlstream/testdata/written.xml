<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel>
<item id="1"><title>Tom &amp; &#34;Jerry&#34;&#xD;&#xA;</title><tags><tag>é</tag><tag>&lt;b&gt;</tag></tags><updated>2025-01-02T03:04:05Z</updated></item>
<item id="2"><title></title><tags></tags><updated>2025-01-02T03:04:05Z</updated></item>
</channel></rss>
