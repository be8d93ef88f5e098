package published

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	querypb "vitess.io/vitess/go/vt/proto/query"
	topodatapb "vitess.io/vitess/go/vt/proto/topodata"
	vtrpcpb "vitess.io/vitess/go/vt/proto/vtrpc"
)

// query returns the call with which Vitess runs one statement on a shard.
func query(r *rand.Rand) *querypb.ExecuteRequest {
	variables := map[string]*querypb.BindVariable{}
	for i := range 1 + r.IntN(4) {
		kind := pick(r, querypb.Type_INT64, querypb.Type_VARCHAR)
		variables[fmt.Sprint("v", i+1)] = &querypb.BindVariable{Type: kind, Value: cell(r, kind)}
	}
	user := word(r) + "_app"
	return &querypb.ExecuteRequest{
		EffectiveCallerId: &vtrpcpb.CallerID{Principal: user, Component: fmt.Sprint(address(r), ":", 30000+r.IntN(30000))},
		ImmediateCallerId: &querypb.VTGateCallerID{Username: user},
		Target: &querypb.Target{
			Keyspace: word(r), Shard: pick(r, "-40", "40-80", "80-c0", "c0-"),
			TabletType: pick(r, topodatapb.TabletType_PRIMARY, topodatapb.TabletType_REPLICA),
		},
		Query:         &querypb.BoundQuery{Sql: statement(r), BindVariables: variables},
		TransactionId: pick(r, 0, moment(r)),
		Options:       &querypb.ExecuteOptions{IncludedFields: querypb.ExecuteOptions_ALL, Workload: querypb.ExecuteOptions_OLTP},
	}
}

// rows returns the answer to such a call.
func rows(r *rand.Rand) *querypb.ExecuteResponse {
	table, database := word(r), "vt_"+word(r)
	fields := list(r, 2, 10, func() *querypb.Field {
		name := word(r) + pick(r, "_id", "_name", "_at")
		return &querypb.Field{
			Name: name, OrgName: name, Table: table, OrgTable: table, Database: database,
			Type:         pick(r, querypb.Type_INT64, querypb.Type_VARCHAR),
			ColumnLength: pick[uint32](r, 20, 1020), Charset: pick[uint32](r, 63, 255), Flags: pick[uint32](r, 0, 4097, 49667),
		}
	})
	row := func() *querypb.Row {
		row := new(querypb.Row)
		for _, field := range fields {
			value := cell(r, field.Type)
			row.Lengths, row.Values = append(row.Lengths, int64(len(value))), append(row.Values, value...)
		}
		return row
	}
	return &querypb.ExecuteResponse{Result: &querypb.QueryResult{Fields: fields, Rows: list(r, 1, pick(r, 1, 10, 100), row)}}
}

func cell(r *rand.Rand, kind querypb.Type) []byte {
	if kind == querypb.Type_INT64 {
		return strconv.AppendInt(nil, r.Int64N(1e9), 10)
	}
	return []byte(sentence(r, 1, 4))
}

func statement(r *rand.Rand) string {
	return fmt.Sprintf("select id, %s_id, %s_name from %s where %s_id = :v1 limit %d", word(r), word(r), word(r), word(r), 1+r.IntN(100))
}
