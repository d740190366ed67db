package argo

import (
	"encoding/json"
	"strings"
)

// Text is free text, which may have variables and secrets in it.
type Text string

// Unresolved stands for text that is not known.
const Unresolved = "{{unresolved}}"

// UnmarshalJSON takes any value as its text, as Argo does with parameters.
func (t *Text) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*t = Text(text)
	return nil
}

// Redact leaves only that there was text, so that whatever it decided is not known.
func (t *Text) Redact() {
	if *t != "" {
		*t = Unresolved
	}
}

// HasVariable reports whether Argo replaces a part of a text.
func HasVariable[T ~string](text T) bool { return strings.Contains(string(text), "{{") }

// Template returns the template of a name and its index, or nil.
func (s *Spec) Template(name Name) (*Template, int) {
	for i := range s.Templates {
		if s.Templates[i].Name == string(name) {
			return &s.Templates[i], i
		}
	}
	return nil, 0
}
