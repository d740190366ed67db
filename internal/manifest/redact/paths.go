// Package redact hides the values that are often credentials from all that willrun prints: env values, the data of
// ConfigMaps and Secrets, last-applied-configuration, and passwords in image names and URLs.
//
// It goes by where a value is in the document as written, not by the typed object, because the lines that get printed
// are those with a mistake in them.
package redact

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// place is what the path to a node says about it. From inEnv on, a scalar is hidden.
type place uint8

const (
	public place = iota
	// inCommand is a container's command or args. It is shown for a finding of its own, and never as context.
	inCommand
	// inName is an env variable's name, which is hidden only from an "=" on.
	inName
	// inEnv is a list of env variables, or one of them.
	inEnv
	// inConfig is the top level or the metadata of a ConfigMap or a Secret, where a stray field may be data.
	inConfig
	// inData is a map with public keys and hidden values.
	inData
	// inValue is hidden whole, with any keys in it.
	inValue
)

var (
	envFields  = []string{"env", "envs", "envvars", "env_vars", "extraenv", "extraenvvars", "environment"}
	dataFields = []string{"data", "stringdata", "binarydata"}
	// copyFields hold a document of their own, with its env values. An annotation's key need only contain one.
	copyFields = []string{"last-applied", "kapp.k14s.io/original", "runtimeenvyaml"}
	// publicConfigFields are the fields of a ConfigMap or a Secret that hold no data.
	publicConfigFields = []string{
		"apiversion", "kind", "type", "immutable", "name", "generatename", "namespace", "labels", "uid",
		"resourceversion", "creationtimestamp", "ownerreferences", "finalizers",
	}
)

func isConfigKind(kind string) bool {
	kind = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(kind), "list"), "s")
	return kind == "secret" || kind == "configmap"
}

// parentMap is what the members of a map need to know of it.
type parentMap struct {
	place place
	// valueIsPublic is set in a toleration, a taint or an object's top level (PriorityClass).
	valueIsPublic bool
}

func describeMap(node *yamldoc.Node, at place) parentMap {
	parent := parentMap{place: at}
	// The tree is as written, so two objects with no "---" between them give one map two kinds.
	for key, value := range yamldoc.Members(node) {
		switch key.Value {
		case "kind":
			if at == public && isConfigKind(yamldoc.Follow(value).Value) {
				parent.place = inConfig
			}
			parent.valueIsPublic = true
		case "key", "effect":
			parent.valueIsPublic = true
		}
	}
	return parent
}

// placeOf returns the place of a member's value.
func (m parentMap) placeOf(key, value *yamldoc.Node) place {
	if yamldoc.IsMerge(key) {
		return m.place
	}
	name := strings.ToLower(yamldoc.Follow(key).Value)
	switch m.place {
	case inData, inValue:
		return inValue
	case inEnv:
		switch name {
		case "name":
			return inName
		case "valuefrom":
			return withinValueFrom(value)
		}
		return inValue
	case inConfig:
		if name == "metadata" || name == "items" {
			return inConfig
		} else if !slices.Contains(publicConfigFields, name) {
			return inData
		}
	default:
	}
	return m.placeOfPublicField(name, yamldoc.Follow(value))
}

// withinValueFrom takes a scalar for a value under the wrong key.
func withinValueFrom(value *yamldoc.Node) place {
	if yamldoc.IsMap(yamldoc.Follow(value)) {
		return public
	}
	return inValue
}

func (m parentMap) placeOfPublicField(name string, value *yamldoc.Node) place {
	// Labels such as "env: prod" are public.
	isLabel := len(value.Content) == 0 && !strings.ContainsAny(value.Value, "=:\n")
	switch {
	case slices.Contains(envFields, name) && !isLabel:
		return inEnv
	case slices.Contains(dataFields, name) && !isLabel:
		return inData
	case name == "value" && !m.valueIsPublic:
		// An env value that is indented wrongly or is under a misspelled field, or Ray's redisPassword.
		return inValue
	case slices.ContainsFunc(copyFields, func(field string) bool { return strings.Contains(name, field) }):
		return inValue
	case name == "command" || name == "args":
		return inCommand
	}
	return public
}

// placeOfKey returns the place of a member's key. A typo can turn a value into a key: {password:x} and {value: a,b}.
func (m parentMap) placeOfKey(node, key, value *yamldoc.Node) place {
	hasNoValue := yamldoc.IsFlow(node) && yamldoc.IsNull(value) && key.Value != "value"
	switch {
	case m.place < inEnv:
		return public
	case m.place == inValue, hasNoValue && !strings.ContainsAny(key.Value, separators):
		return inValue
	}
	return inName
}

// isEmpty reports whether a node takes no text.
func isEmpty(node *yamldoc.Node) bool {
	return node.Value == "" && node.Style == 0 && node.Anchor == "" && len(node.Content) == 0
}

// classifier finds the place of each node. One that aliases put in several places gets the most hidden of them.
type classifier struct {
	places map[*yamldoc.Node]place
	// aliased has the anchors that were visited, by place, which ends cycles and bounds the work on an alias bomb.
	aliased map[visit]bool
}

type visit struct {
	node  *yamldoc.Node
	place place
}

func classify(root *yamldoc.Node, at yamldoc.Chunk) map[*yamldoc.Node]place {
	c := classifier{places: map[*yamldoc.Node]place{}, aliased: map[visit]bool{}}
	start := public
	if at.List != nil && isConfigKind(at.List.Kind) {
		start = inConfig
	}
	c.visit(root, start)
	return c.places
}

func (c *classifier) visit(node *yamldoc.Node, at place) {
	if at != public {
		c.places[node] = max(c.places[node], at)
	}
	if next := (visit{node.Alias, at}); next.node != nil && !c.aliased[next] {
		c.aliased[next] = true
		c.visit(next.node, at)
	}
	if !yamldoc.IsMap(node) {
		for _, item := range node.Content {
			c.visit(item, at)
		}
		return
	}
	parent := describeMap(node, at)
	for key, value := range yamldoc.Members(node) {
		c.visit(key, parent.placeOfKey(node, key, value))
		c.visit(value, parent.placeOf(key, value))
	}
}

// separators end a name that a value is joined to.
const separators = "=:"

// hiddenRange returns the bytes to hide of a scalar's text in a place.
func hiddenRange(text string, at place) (start, end int) {
	if at >= inEnv {
		return 0, len(text)
	}
	if i := strings.IndexAny(text, separators); at == inName && i >= 0 {
		return i + 1, len(text)
	}
	return passwordRange(text)
}

// passwordRange finds the password of user:password@host, or the token of https://token@host.
// Where a text has several, the range runs from the first to the last.
func passwordRange(text string) (start, end int) {
	if strings.IndexByte(text, '@') < 0 {
		return 0, 0
	}
	offset := 0
	for word := range strings.FieldsSeq(text) {
		offset += strings.Index(text[offset:], word)
		beforeDigest, _, _ := strings.Cut(word, "@sha256:")
		beforeDigest, _, _ = strings.Cut(beforeDigest, "@sha512:")
		user := word[:max(strings.LastIndexByte(beforeDigest, '@'), 0)]
		colon := strings.IndexByte(user, ':')
		if colon >= 0 && end == 0 {
			start = offset + colon + 1
			if rest, isURL := strings.CutPrefix(user[colon:], "://"); isURL {
				start += len("//") + strings.IndexByte(rest, ':') + 1
			}
		}
		if colon >= 0 {
			end = offset + len(user)
		}
		offset += len(word)
	}
	return start, end
}
