package recipes

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/brisk-go/brisk/encoding/json"
)

func useBrisk(_ context.Context, conn *pgx.Conn) error {
	register := func(name string, oid, arrayOID uint32, codec pgtype.Codec) {
		element := &pgtype.Type{Name: name, OID: oid, Codec: codec}
		conn.TypeMap().RegisterType(element)
		conn.TypeMap().RegisterType(&pgtype.Type{Name: "_" + name, OID: arrayOID, Codec: &pgtype.ArrayCodec{ElementType: element}})
	}
	register("json", pgtype.JSONOID, pgtype.JSONArrayOID, &pgtype.JSONCodec{Marshal: json.Marshal, Unmarshal: json.Unmarshal})
	register("jsonb", pgtype.JSONBOID, pgtype.JSONBArrayOID, &pgtype.JSONBCodec{Marshal: json.Marshal, Unmarshal: json.Unmarshal})
	return nil
}
