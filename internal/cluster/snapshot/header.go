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

// format rises only when one release of willrun would misread the snapshot of another. New kinds do not raise it.
const format = 2

const (
	headerKind = "Snapshot"
	// From format 2 on, an object of this kind ends a snapshot, so that a cut within the last object shows.
	trailerKind = "SnapshotEnd"
)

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

	// These describe the file that is being read.
	file       string
	found      int
	hasTrailer bool
}

// coverage is a cluster.Coverage as a file holds it.
type coverage struct {
	All        bool     `json:"all,omitzero"`
	Namespaces []string `json:"namespaces,omitempty"`
	ListError  string   `json:"refusal,omitempty"`
	Names      []string `json:"names,omitempty"`
	Unstated   bool     `json:"unstated,omitzero"`
	ByHand     bool     `json:"byHand,omitzero"`
}

func isOurs(o *manifest.Object) bool {
	return strings.HasPrefix(o.APIVersion, v1alpha1.GroupVersion.Group+"/")
}

// isHeader is also true of a header that is cut within its kind.
func isHeader(o *manifest.Object) bool {
	return isOurs(o) && o.Kind != "" && strings.HasPrefix(headerKind, o.Kind)
}

func isTrailer(o *manifest.Object) bool { return isOurs(o) && o.Kind == trailerKind }

func readHeader(o *manifest.Object) (*header, error) {
	// A newer format may give the other fields other types.
	var version struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(o.JSON, &version) == nil && version.Format > format {
		return nil, fmt.Errorf("%s is a snapshot of format %d, and this willrun reads up to %d: install a newer one",
			o.File, version.Format, format)
	}
	h := &header{file: o.File}
	if err := json.Unmarshal(o.JSON, h); err != nil || h.Format < 1 || h.Taken.IsZero() {
		return nil, fmt.Errorf("%s:%d: the snapshot's header is damaged: take a new snapshot", o.File, o.Line)
	}
	return h, nil
}

// count takes note of an object that follows the header in its file.
func (h *header) count(e *entry) {
	if e.isTrailer {
		h.hasTrailer = true
		return
	}
	h.found++
	if h.Format == 1 && e.object != nil {
		cluster.Annotate(e.object, cluster.RedactedAnnotation, cluster.RedactedByFormat1)
	}
}

func (h *header) checkIsWhole() error {
	if h.found < h.Objects {
		return fmt.Errorf("%s is cut short: it has %d of the snapshot's %d objects", h.file, h.found, h.Objects)
	}
	if h.Format > 1 && !h.hasTrailer {
		return fmt.Errorf("%s is cut short: it lacks the %s that ends a snapshot", h.file, trailerKind)
	}
	return nil
}

// apply tells a store of which kinds it has every object. A kind that an older willrun did not read is not known.
func (h *header) apply(store *cluster.Store) {
	store.MarkSnapshot(h.Taken, h.Mask)
	for _, kind := range kinds.All() {
		store.Cover(kind, cluster.Coverage(h.Read[kind.FullResource()]))
	}
}
