package snapshot

import (
	"errors"
	"fmt"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
)

// Pools are the node pools that a cloud's tools have printed. The zero value has none.
type Pools struct {
	description cloudpools.Description
	documents   int
	// file is the last that had any.
	file string
}

// ErrNotOnlyPools is ReadPools' error for files that have Kubernetes objects.
var ErrNotOnlyPools = errors.New("the files have more than node pools")

// ReadPools is Read for files that are to be laid over a live cluster.
func ReadPools(paths ...string) (*Pools, error) {
	r := newReader()
	if err := r.readPaths(paths); err != nil {
		return nil, err
	}
	if r.objects > r.pools.documents {
		return nil, ErrNotOnlyPools
	}
	return &r.pools, nil
}

// Over returns the view of a store with the pools. It is an error that the nodes are of another cloud.
func (p *Pools) Over(store *cluster.Store) (*cluster.View, error) {
	store.SetCloudPools(new(p.description))
	view := store.View()
	if provider := p.description.Provider; provider != "" && provider != view.Provider {
		return nil, fmt.Errorf("%s has node pools of %s, and the cluster's nodes are of %s", p.file, provider, view.Provider)
	}
	return view, nil
}

func (p *Pools) add(e *entry, startsFile bool) error {
	// In YAML, gcloud puts "---" before each pool of a list, and none before a pool that it describes.
	if startsFile && e.afterSeparator && e.pools.Provider == cloudpools.GKE {
		e.pools.Listed = true
	}
	p.documents, p.file = p.documents+1, e.dump.file
	if err := p.description.Add(e.pools); err != nil {
		return fmt.Errorf("%s: %w", place{e.dump.file, e.line}, err)
	}
	return nil
}

func isAboutPools(o *manifest.Object) bool {
	// The objects of known kinds, which are nearly all, are not worth a tree.
	if o.Type != nil {
		return false
	}
	root := o.Tree().Root
	return cloudpools.Recognizes(root) || cloudpools.NearMiss(root) != ""
}

func (e *entry) readPools(o *manifest.Object) error {
	tree := o.Tree()
	if !cloudpools.Recognizes(tree.Root) {
		return errorAt(o, &diag.Finding{Message: cloudpools.NearMiss(tree.Root)})
	}
	// Outputs in YAML that follow each other with no "---" are one map, in which only the last would count.
	lost := tree.IgnoredFrom
	for _, finding := range o.Findings {
		if finding.Rule == manifest.RuleDuplicateKey {
			lost = finding.Span.Line
		}
	}
	if lost > 0 {
		return errorAt(o, &diag.Finding{
			Span: diag.Span{Line: lost}, Message: "a key is there twice, or a second output follows the first",
			Help: "put \"---\" between outputs, or give each its own file",
		})
	}
	pools, err := cloudpools.Read(tree.Root)
	if err != nil {
		return errorAt(o, &diag.Finding{Message: err.Error()})
	}
	_, chunk := o.Chunk()
	e.pools, e.afterSeparator = &pools, !chunk.JSON && chunk.Line > 1
	return nil
}
