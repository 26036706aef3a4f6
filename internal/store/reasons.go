package store

import (
	"encoding/json"
	"time"

	"harvest/internal/model"
)

// A reason is stored as JSON, and a list of reasons as a JSON array. The empty string stands for none.

func encodeReason(reason model.Reason) string {
	if reason.IsZero() {
		return ""
	}
	encoded, _ := json.Marshal(reason) // a Reason holds only strings, which always encode
	return string(encoded)
}

func encodeReasons(reasons []model.Reason) string {
	if len(reasons) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(reasons) // a Reason holds only strings, which always encode
	return string(encoded)
}

func decodeReasons[T model.Reason | []model.Reason](encoded string, target *T) error {
	if encoded == "" {
		return nil
	}
	return json.Unmarshal([]byte(encoded), target)
}

// fromUnixSeconds converts a stored time, where 0 stands for the zero time.
func fromUnixSeconds(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}
