package snapshot

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// format rises only when an older willrun would misread a snapshot. New fields and kinds do not raise it.
const format = 1

const headerKind = "Snapshot"

// wholeAnnotation marks the pods that are more than an outline, and that an update can be compared with.
const wholeAnnotation = "willrun.dev/whole"

// header is the first object of a snapshot.
type header struct {
	metav1.TypeMeta
	Format int       `json:"format"`
	Taken  time.Time `json:"taken"`
	// Objects counts those that follow, so that a file that was cut short is noticed.
	Objects int `json:"objects"`
	// Namespace is the team's for which the snapshot was made, and Mask hides the others' labels.
	Namespace string       `json:"namespace,omitempty"`
	Mask      cluster.Mask `json:"mask,omitempty"`
	// Read has an entry for each kind that was asked for, by its resource and group.
	Read map[string]coverage `json:"read"`

	file string
}

// coverage is a cluster.Coverage as a file spells it.
type coverage struct {
	All        bool     `json:"all,omitzero"`
	Namespaces []string `json:"namespaces,omitempty"`
	ListError  string   `json:"refusal,omitempty"`
	Names      []string `json:"names,omitempty"`
	Unstated   bool     `json:"-"`
	ByHand     bool     `json:"-"`
}

func isHeader(o *manifest.Object) bool {
	return o.Kind == headerKind && strings.HasPrefix(o.APIVersion, v1alpha1.GroupVersion.Group+"/")
}

func readHeader(o *manifest.Object) (*header, error) {
	// A newer format may give the other fields other types.
	var version struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(o.JSON, &version) == nil && version.Format > format {
		return nil, fmt.Errorf("%s is a snapshot of format %d, and this willrun reads up to %d: install a newer one", o.File, version.Format, format)
	}
	h := &header{file: o.File}
	if err := json.Unmarshal(o.JSON, h); err != nil || h.Format < 1 || h.Taken.IsZero() {
		return nil, fmt.Errorf("%s:%d: the snapshot's header is damaged: take a new snapshot", o.File, o.Line)
	}
	return h, nil
}

// apply tells a store what the snapshot's objects are all of. A kind that an older willrun did not read is not known.
func (h *header) apply(store *cluster.Store, objects int) error {
	if objects < h.Objects {
		return fmt.Errorf("%s is cut short: it has %d of the snapshot's %d objects", h.file, objects, h.Objects)
	}
	store.MarkSnapshot(h.Taken, h.Mask)
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage(h.Read[kind.FullResource()]))
	}
	return nil
}
