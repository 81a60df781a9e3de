package answer

import (
	"bytes"
	"encoding/base64"
	"encoding/json"

	"engram/wasm/call"
	"engram/wasm/playback"
	"engram/wasm/recording"
)

// Record answers [call.Record].
func Record(query []byte, face recording.Typeface, progress func(share float64)) ([]byte, error) {
	var script call.Script
	if err := json.Unmarshal(query, &script); err != nil {
		return nil, err
	}
	desk := new(Desk)
	studio := recording.Studio{
		Play:     func(staging call.Staging) (*playback.Replay, error) { return replay(desk, staging) },
		Typeface: face,
		Progress: progress,
	}
	var file bytes.Buffer
	if err := studio.Write(&file, script); err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode(nil, file.Bytes()), nil
}
