package yamldoc

import (
	"encoding/base64"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// Type is the JSON type that kubectl gives a value.
type Type int

// The types of JSON.
const (
	Null Type = iota
	Bool
	Number
	String
	List
	Map
)

func (t Type) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "a map"}[t]
}

// Follow returns the node that an alias stands for, and any other node itself.
func Follow(node *Node) *Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// IsMap reports whether a node, which may be nil, is a map.
func IsMap(node *Node) bool { return node != nil && node.Kind == yaml.MappingNode }

// IsList reports whether a node, which may be nil, is a list.
func IsList(node *Node) bool { return node != nil && node.Kind == yaml.SequenceNode }

// IsNull reports whether a node is missing or null.
func IsNull(node *Node) bool { return node == nil || TypeOf(node) == Null }

// Members yields the keys and values of a map, and nothing for any other node.
func Members(node *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		for i := 0; IsMap(node) && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Get returns the value of a key, with an alias followed, or nil.
func Get(node *Node, name string) *Node {
	for key, value := range Members(node) {
		if key.Value == name {
			return Follow(value)
		}
	}
	return nil
}

// GetString returns the value of a key if it is a string, or else "".
func GetString(node *Node, name string) string {
	if value := Get(node, name); value != nil && TypeOf(value) == String {
		return value.Value
	}
	return ""
}

// TypeOf returns a value's type.
func TypeOf(node *Node) Type {
	node = Follow(node)
	switch node.Kind {
	case yaml.MappingNode:
		return Map
	case yaml.SequenceNode:
		return List
	}
	kind, _ := scalar(node)
	return kind
}

// Text returns a scalar as kubectl reads it: "true" for yes, "8" for 010.
func Text(node *Node) string {
	_, text := scalar(node)
	return text
}

func isPlain(node *Node) bool {
	if node.Style&yaml.TaggedStyle != 0 {
		return node.Tag == "!!int" || node.Tag == "!!float" || node.Tag == "!!bool" || node.Tag == "!!null"
	}
	return node.Style == 0
}

func scalar(node *Node) (Type, string) {
	if isPlain(node) {
		return Plain(node.Value)
	}
	if node.Tag == "!!binary" {
		if data, err := base64.StdEncoding.DecodeString(node.Value); err == nil {
			return String, string(data)
		}
	}
	return String, node.Value
}

// Plain reads unquoted text by the rules of YAML 1.1, as kubectl does. The library's own are those of 1.2.
func Plain(text string) (Type, string) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null, "null"
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return Bool, "true"
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool, "false"
	}
	if !startsAsNumber(text) || strings.TrimLeft(text, "0123456789abcdefABCDEFoOxX_.+-") != "" ||
		strings.HasPrefix(text, "--") {
		return String, text
	}
	digits := strings.ReplaceAll(text, "_", "")
	if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return Number, strconv.FormatInt(n, 10)
	}
	if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return Number, strconv.FormatUint(n, 10)
	}
	if n, err := strconv.ParseFloat(digits, 64); err == nil && !math.IsInf(n, 0) {
		return Number, string(jsontext.AppendFloat(nil, n, 64))
	}
	return String, text
}

func startsAsNumber(text string) bool {
	return text != "" && (text[0] >= '0' && text[0] <= '9' || text[0] == '-' || text[0] == '+' || text[0] == '.')
}

func isNotFinite(text string) bool {
	switch text {
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return true
	}
	return false
}

// AppendJSON appends a value of a tree from Parse, as kubectl would send it.
func AppendJSON(out []byte, node *Node) []byte {
	node = Follow(node)
	switch node.Kind {
	case yaml.MappingNode:
		out = append(out, '{')
		for i := 0; i < len(node.Content); i += 2 {
			if i > 0 {
				out = append(out, ',')
			}
			out = AppendJSON(append(AppendString(out, node.Content[i].Value), ':'), node.Content[i+1])
		}
		return append(out, '}')
	case yaml.SequenceNode:
		out = append(out, '[')
		for i, item := range node.Content {
			if i > 0 {
				out = append(out, ',')
			}
			out = AppendJSON(out, item)
		}
		return append(out, ']')
	}
	kind, text := scalar(node)
	if kind == String {
		return AppendString(out, text)
	}
	return append(out, text...)
}

// AppendString appends text as a JSON string.
func AppendString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // The only error is bad UTF-8, which it replaces.
	return out
}
