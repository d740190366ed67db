package live

import (
	"bytes"
	"errors"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protowire"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// unreadable is an answer that cannot be used. It makes one kind not known, and the rest is still read.
type unreadable struct{ error }

// message is a type that Kubernetes can send as protobuf.
type message interface{ Unmarshal([]byte) error }

// accept returns the Accept header for a kind.
func accept(kind *kinds.Kind) string {
	if kind.HasProtobuf() {
		return runtime.ContentTypeProtobuf + ", " + runtime.ContentTypeJSON
	}
	return runtime.ContentTypeJSON
}

// These offer nothing to fall back on, so a server that cannot leave the data out sends none.
const (
	acceptMetadata     = runtime.ContentTypeProtobuf + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
	acceptMetadataList = runtime.ContentTypeProtobuf + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
)

// encoded is one object that is not decoded yet. It points into the body of an answer.
type encoded struct {
	data     []byte
	protobuf bool
}

// decodeMetadata returns an object that has only its name and labels.
func (e encoded) decodeMetadata(kind *kinds.Kind) (kinds.Object, error) {
	var partial metav1.PartialObjectMetadata
	if !e.protobuf || partial.Unmarshal(e.data) != nil {
		return nil, unreadable{errors.New("the answer is not the metadata that was asked for")}
	}
	object := kind.New()
	object.SetNamespace(partial.Namespace)
	object.SetName(partial.Name)
	object.SetLabels(partial.Labels)
	cluster.KeepMetadataOnly(object)
	return object, nil
}

func (e encoded) decode(kind *kinds.Kind) (kinds.Object, error) {
	object := kind.New()
	var err error
	if target, ok := object.(message); ok && e.protobuf {
		err = target.Unmarshal(e.data)
	} else {
		err = json.Unmarshal(e.data, object, yamldoc.BoundedQuantities)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		// The error itself would quote the value.
		err = errors.New("the field " + string(semantic.JSONPointer) + " is not of the type that this willrun knows")
	}
	if err != nil {
		return nil, unreadable{err}
	}
	object.SetManagedFields(nil)
	return kind.Current(object), nil
}

// unwrap takes an object or a list out of the envelope in which Kubernetes sends protobuf.
func unwrap(body []byte) (encoded, error) {
	envelope, ok := bytes.CutPrefix(body, []byte("k8s\x00"))
	if !ok {
		return encoded{data: body}, nil
	}
	const raw = 2 // The field's number in runtime.Unknown.
	for number, data := range fields(envelope) {
		if number == raw {
			return encoded{data, true}, nil
		}
	}
	return encoded{}, errCutShort
}

var errCutShort = unreadable{errors.New("the answer is cut short")}

// A page is one answer to a list.
type page struct {
	items []encoded
	next  string
}

// splitPage finds a list's items without decoding them, so that they need never be in memory all at once.
func splitPage(body []byte) (page, error) {
	list, err := unwrap(body)
	if err != nil {
		return page{}, err
	}
	if !list.protobuf {
		return splitJSON(body)
	}
	const metadata, items = 1, 2 // The fields' numbers in every list type.
	var p page
	for number, data := range fields(list.data) {
		switch number {
		case metadata:
			var meta metav1.ListMeta
			if err := meta.Unmarshal(data); err != nil {
				return page{}, unreadable{err}
			}
			p.next = meta.Continue
		case items:
			p.items = append(p.items, encoded{data, true})
		case broken:
			return page{}, errCutShort
		}
	}
	return p, nil
}

func splitJSON(body []byte) (page, error) {
	var list struct {
		Metadata *metav1.ListMeta `json:"metadata"`
		Items    []jsontext.Value `json:"items"`
	}
	if err := json.Unmarshal(body, &list); err != nil || list.Metadata == nil {
		return page{}, unreadable{errors.New("the answer is not a list")}
	}
	p := page{next: list.Metadata.Continue}
	for _, item := range list.Items {
		p.items = append(p.items, encoded{data: item})
	}
	return p, nil
}

// broken is what fields yields last when a message is not whole. No field has this number.
const broken = 0

// fields yields the number and bytes of each length-delimited field of a protobuf message, and skips the others.
func fields(data []byte) iter.Seq2[protowire.Number, []byte] {
	return func(yield func(protowire.Number, []byte) bool) {
		for len(data) > 0 {
			number, wireType, size := protowire.ConsumeField(data)
			if size < 0 {
				yield(broken, nil)
				return
			}
			_, _, tagSize := protowire.ConsumeTag(data)
			value, _ := protowire.ConsumeBytes(data[tagSize:size])
			if wireType == protowire.BytesType && !yield(number, value) {
				return
			}
			data = data[size:]
		}
	}
}
