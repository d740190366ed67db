package manifest

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Unlike the JSON library's defaults, the API server takes line breaks in base64, bytes as a list, and a key twice.
var (
	lenient = json.JoinOptions(
		jsonv1.ParseBytesWithLooseRFC4648(true),
		jsonv1.FormatBytesWithLegacySemantics(true),
		jsontext.AllowDuplicateNames(true),
		yamldoc.BoundedQuantities,
	)
	strict = json.JoinOptions(lenient, json.RejectUnknownMembers(true))
)

// decode fills Value.
func (o *Object) decode() {
	if o.Type == nil || o.Value != nil {
		return
	}
	value := o.Type.New()
	o.decodeInto(value, o.Type.Traits)
	o.Value = o.Type.Current(value)
}

// decodeInto tries the library first, which is fast and stops at the first problem.
func (o *Object) decodeInto(target any, traits kinds.Trait) {
	if json.Unmarshal(o.JSON, target, strict) == nil {
		return
	}
	reflect.ValueOf(target).Elem().SetZero()
	(&checker{object: o, traits: traits}).decode(target)
}

// DecodeInto decodes the object strictly into a pointer to a struct, and returns all that is wrong with it.
// Of the traits, Partial and MayBeNewer count. Nothing is decoded from a document that is no object.
func (o *Object) DecodeInto(target any, traits kinds.Trait) []diag.Finding {
	scratch := *o
	scratch.Findings = slices.DeleteFunc(slices.Clone(o.Findings), isAboutField)
	if o.JSON != nil {
		scratch.decodeInto(target, traits)
	}
	for i := range scratch.Findings {
		scratch.Redact(&scratch.Findings[i])
	}
	return scratch.Findings
}

// Root returns the object's tree, which must not be changed, or nil if it has none.
func (o *Object) Root() *yamldoc.Node { return o.root() }

// Mentions reports whether the object's JSON has a key or a value, which is cheaper to ask than Root.
func (o *Object) Mentions(word string) bool { return bytes.Contains(o.JSON, []byte(`"`+word+`"`)) }

// DecodePart is DecodeInto for one value of the object's tree. An unknown field is a warning there.
func (o *Object) DecodePart(path string, value *yamldoc.Node, target any) []diag.Finding {
	scratch := *o
	scratch.Findings = nil
	c := checker{object: &scratch, traits: kinds.Partial | kinds.KeepsUnknownFields, path: []byte(path)}
	c.decodeValue(value, target)
	for i := range scratch.Findings {
		o.Redact(&scratch.Findings[i])
	}
	return scratch.Findings
}

// Unmarshal decodes JSON quickly, ignoring unknown fields. When it reports false, DecodeInto says why.
func Unmarshal(data []byte, target any) bool {
	return json.Unmarshal(data, target, lenient) == nil
}

func isAboutField(finding diag.Finding) bool {
	rule := finding.Rule
	return rule == RuleUnknownField || rule == RuleMaybeNewerField || rule == RuleWrongType || rule == RuleBadQuantity
}

// ReadChunk returns the objects in the text of one chunk of a file, with no limit on their findings.
func ReadChunk(file string, text []byte, at yamldoc.Chunk) []*Object {
	objects, _ := parse(file, text, at)
	return decodeWhole(objects)
}

func decodeWhole(objects []*Object) []*Object {
	for _, o := range objects {
		o.reportAll = true
		o.decode()
	}
	return objects
}

// DecodeJSON reads one object that came from no file, so that its findings have no spans.
func DecodeJSON(data []byte) *Object {
	t := &chunkText{bytes: data, at: yamldoc.Chunk{Line: 1, Column: 1, JSON: true}}
	header := yamldoc.HeaderOf(data)
	kind := kinds.Find(header.APIVersion, header.Kind)
	if kind != nil && header.APIVersion != "" {
		if value := kind.New(); json.Unmarshal(data, value, strict) == nil {
			return &Object{
				APIVersion: header.APIVersion, Kind: header.Kind, Type: kind, Value: kind.Current(value),
				JSON: data, text: t,
				Namespace: value.GetNamespace(), Name: cmp.Or(value.GetName(), value.GetGenerateName()),
			}
		}
	}
	base := Object{text: t}
	tree, problem := yamldoc.Parse(data, t.at)
	if problem != nil {
		return base.failed(problem)
	}
	o := base.at(tree.Root, nil)
	o.decode()
	return o
}
