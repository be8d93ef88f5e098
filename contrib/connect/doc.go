// Package briskconnect makes connect encode and decode with brisk. Give [WithCodecs] to a handler or a client:
//
//	mux.Handle(shopconnect.NewShopHandler(shop, briskconnect.WithCodecs()))
//
// Generated messages get the same answers as before in all three protocols, but for the spaces that
// protojson adds at random. In the wire format, a message may also be a plain struct with proto tags.
package briskconnect
