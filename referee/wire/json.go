package wire

import (
	"bytes"
	"encoding/json"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// JSON writes a message on one line, with the .proto field names and with zero
// values written out. Read it back with protojson.Unmarshal.
func JSON(message proto.Message) ([]byte, error) {
	loose, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	// protojson varies its spacing on purpose, and simple bots match on the text.
	compact := bytes.NewBuffer(make([]byte, 0, len(loose)+1))
	err = json.Compact(compact, loose)
	return compact.Bytes(), err
}
