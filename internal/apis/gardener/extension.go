package gardener

import (
	"bytes"

	"github.com/go-json-experiment/json"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Extension is a part of an object whose shape each cloud defines for itself. T is the shape for AWS.
type Extension[T any] struct {
	// Raw is the part as it was written.
	Raw []byte
	// value is nil when Raw does not fit T, which for another cloud is no mistake.
	value *T
}

// Value returns the part, or nil when it is missing or has another shape.
func (e *Extension[T]) Value() *T {
	if e == nil {
		return nil
	}
	return e.value
}

// UnmarshalJSON takes any shape.
func (e *Extension[T]) UnmarshalJSON(data []byte) error {
	*e = Extension[T]{Raw: bytes.Clone(data)}
	value := new(T)
	if json.Unmarshal(data, value, yamldoc.BoundedQuantities) == nil {
		e.value = value
	}
	return nil
}

// MarshalJSON returns the part as it was written.
func (e Extension[T]) MarshalJSON() ([]byte, error) { return e.Raw, nil }
