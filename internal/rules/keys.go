package rules

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
)

// ListableKeys sorts the keys of a ConfigMap or a Secret for a message. It drops the invalid ones, which may be a key
// and its value with no space after the colon.
func ListableKeys(keys []string) []string {
	slices.Sort(keys)
	return slices.DeleteFunc(keys, func(key string) bool { return len(validation.IsConfigMapKey(key)) > 0 })
}
