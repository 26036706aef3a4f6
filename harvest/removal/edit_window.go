package removal

import "harvest/internal/model"

// editWindowSize is the number of further URLs that show that a minor edit is not part of an outage.
const editWindowSize = 100

// An EditWindow selects the minor edits that a long pass can apply before its end: those whose signature no other
// change has had, 100 to 200 URLs later. It holds no evidence of its own: an edit that a killed process forgets
// is still staged, and [EvaluateChanges] decides on it. The zero EditWindow is ready for use.
type EditWindow struct {
	urlCount          int
	countBySignature  map[int64]int
	current, previous []edit
}

type edit struct {
	key       string
	signature int64
}

// AddURL counts one checked URL, with its staged change or nil, and returns the keys of the edits to apply now.
func (w *EditWindow) AddURL(change *model.StagedChange) (keys []string) {
	if change != nil && !change.Action.IsAddition() {
		w.addChange(change)
	}
	w.urlCount++
	if w.urlCount%editWindowSize != 0 {
		return nil
	}
	for _, candidate := range w.previous {
		if w.countBySignature[candidate.signature] == 1 {
			keys = append(keys, candidate.key)
		}
	}
	w.previous = w.current
	w.current = nil
	return keys
}

func (w *EditWindow) addChange(change *model.StagedChange) {
	if w.countBySignature == nil {
		w.countBySignature = map[int64]int{}
	}
	w.countBySignature[change.Evidence.Signature]++
	if change.Action == model.ActionReplace && change.Evidence.PreviousSignature != 0 {
		w.current = append(w.current, edit{change.Key, change.Evidence.Signature})
	}
}
