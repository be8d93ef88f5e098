<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE Orders PUBLIC "-//Example//DTD Orders 1.0//EN" "orders.dtd" [
  <!-- The accountant's export. -->
  <!ELEMENT Orders (Order*)>
  <!ATTLIST Order id CDATA #REQUIRED>
  <!ENTITY unused "<b>]></b>">
]>
<o:Orders xmlns:o="urn:orders" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <o:Order id="007" paid="True">
    <o:Customer>Müller &amp; Söhne</o:Customer>
    <o:Total xsi:nil="true" />
  </o:Order>
  <o:Order id = "8" paid = "0"><o:Total>1.25E2</o:Total></o:Order >
</o:Orders>
