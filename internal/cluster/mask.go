package cluster

import (
	"crypto/sha256"
	"encoding/hex"

	"k8s.io/apimachinery/pkg/labels"
)

// A Mask hides the label values of other teams' pods in a snapshot, and in those pods' selectors.
// Whoever writes a value in an affinity term still matches the same pods, because the value is then masked too.
// So a value that can be guessed can be confirmed: no answer that stays the same could prevent that.
type Mask string

// Of returns a value's masked form, which is a valid label value and name.
func (m Mask) Of(value string) string {
	sum := sha256.Sum256([]byte(string(m) + value))
	return "x" + hex.EncodeToString(sum[:8])
}

// unmasked shows labels as a selector would write them, when one of the two is masked and the other is not.
type unmasked struct {
	labels.Labels
	mask     Mask
	selector labels.Selector
}

func (u unmasked) Lookup(key string) (string, bool) {
	value, ok := u.Labels.Lookup(key)
	requirements, _ := u.selector.Requirements()
	for _, requirement := range requirements {
		if !ok || requirement.Key() != key {
			continue
		}
		for _, asked := range requirement.ValuesUnsorted() {
			if asked == u.mask.Of(value) || value == u.mask.Of(asked) {
				return asked, true
			}
		}
	}
	return value, ok
}

func (u unmasked) Get(key string) string {
	value, _ := u.Lookup(key)
	return value
}
