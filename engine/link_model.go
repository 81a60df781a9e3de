package engine

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"

	"engram/engine/input"
)

// maxLinkModelBytes limits a link's model once it is unpacked.
const maxLinkModelBytes = 4 << 20

// packModel compresses a model into text that needs no escaping in an address.
func packModel(model json.RawMessage) string {
	var packed bytes.Buffer
	compressor := zlib.NewWriter(&packed)
	_, _ = compressor.Write(model) // Writing to a bytes.Buffer never fails.
	_ = compressor.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// unpackModel is the reverse of packModel. zlib's checksum shows whether the text is whole.
func unpackModel(packed string) (json.RawMessage, error) {
	damaged := input.KeyErrorf(modelKey,
		"the link is cut off or damaged; ask its sender for the whole link, or for a saved file")
	compressed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed))
	decompressor, err := zlib.NewReader(compressed)
	if err != nil {
		return nil, damaged
	}
	model, err := io.ReadAll(io.LimitReader(decompressor, maxLinkModelBytes+1))
	if len(model) > maxLinkModelBytes {
		return nil, input.KeyErrorf(modelKey, "unpacks to more than the limit of %d MB", maxLinkModelBytes>>20)
	}
	if err != nil || !json.Valid(model) {
		return nil, damaged
	}
	return model, nil
}
