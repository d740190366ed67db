package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// clusterFlags choose the cluster and the namespace that a command looks at.
type clusterFlags struct {
	path      string
	live      bool
	kubectl   live.Flags
	namespace string
	// needed is set by a command that has no answer without a cluster. It reads the live one unless given a file.
	needed bool
}

func (f *clusterFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.path, "cluster", "", "file or folder that describes the cluster: a snapshot, or the output of kubectl get -o yaml")
	flags.BoolVar(&f.live, "live", false, "read the cluster of the current kubeconfig context")
	flags.StringVarP(&f.namespace, "namespace", "n", "", "namespace of objects that name none (default the context's, or \"default\")")
	f.kubectl.Bind(flags)
	if f.needed {
		cobra.CheckErr(flags.MarkHidden("live"))
	}
}

// view returns the cluster, in which nothing is known when none was chosen, and the namespace for objects that name none.
// Of a live cluster it reads what scope returns for that namespace.
func (f *clusterFlags) view(cmd *cobra.Command, scope func(namespace string) (live.Scope, error)) (*cluster.View, string, error) {
	if err := checkNamespace(f.namespace); err != nil {
		return nil, "", err
	}
	namespace := cmp.Or(f.namespace, metav1.NamespaceDefault)
	switch isLive := f.live || f.needed && f.path == ""; {
	case isLive && f.path != "":
		return nil, "", errors.New("--live and --cluster each name a cluster: choose one")
	case isLive:
		return f.liveView(cmd, scope)
	case f.kubectl.Given():
		return nil, "", errors.New("kubectl's flags choose the cluster that --live reads: add --live, or leave them out")
	case f.path == "":
		return cluster.None(), namespace, nil
	}
	stop := progress(cmd.ErrOrStderr(), func() string { return "reading the cluster file" })
	view, err := snapshot.Read(f.path)
	stop()
	if err != nil {
		return nil, "", err
	}
	for _, remark := range view.Remarks {
		tell(cmd.ErrOrStderr(), "%s", remark)
	}
	if !view.SnapshotTime.IsZero() {
		tell(cmd.ErrOrStderr(), "the snapshot is %s old, from %s",
			duration.HumanDuration(max(0, time.Since(view.SnapshotTime))), view.SnapshotTime.Format(time.RFC3339))
	}
	return view, namespace, nil
}

func checkNamespace(name string) error {
	if name != "" && validation.IsDNS1123Label(name) != nil {
		return fmt.Errorf("no namespace can be called %q", name)
	}
	return nil
}

func (f *clusterFlags) liveView(cmd *cobra.Command, scopeFor func(string) (live.Scope, error)) (*cluster.View, string, error) {
	client, err := live.Connect(cmd.Context(), f.kubectl)
	if err != nil {
		return nil, "", err
	}
	namespace := cmp.Or(f.namespace, client.Namespace)
	scope, err := scopeFor(namespace)
	if err != nil {
		return nil, "", err
	}
	store := cluster.NewStore()
	if err := readLive(cmd, client, scope, store); err != nil {
		return nil, "", err
	}
	view := store.View()

	// No rule looks these kinds up, so no finding would say that they are not known.
	var unread []*kinds.Kind
	for _, ref := range scope.Stored {
		if kind := ref.Kind.Stored(); scope.Also == nil && !kind.Is(kinds.Listed) && view.Coverage(kind).ListError != "" {
			unread = append(unread, kind)
		}
	}
	for _, gap := range view.Gaps(unread) {
		tell(cmd.ErrOrStderr(), "%s, so they are judged as new objects", gap)
	}
	return view, namespace, nil
}

func readLive(cmd *cobra.Command, client *live.Client, scope live.Scope, sink live.Sink) error {
	defer progress(cmd.ErrOrStderr(), func() string { return "reading the cluster: " + diag.Count(client.Objects(), "object") })()
	return client.Read(cmd.Context(), scope, sink)
}

// scopeOf finds what a check of the inputs needs: their namespaces, their stored versions, and their CRDs.
func scopeOf(inputs *manifest.Set, namespace string) (live.Scope, error) {
	scope := live.Scope{Namespaces: []string{namespace}}
	err := manifest.Each(inputs, func(object *manifest.Object) *manifest.Object { return object }, func(object *manifest.Object) {
		if in := cmp.Or(object.Namespace, namespace); !slices.Contains(scope.Namespaces, in) {
			scope.Namespaces = append(scope.Namespaces, in)
		}
		kind := object.Type
		if kind == nil {
			scope.Definitions = append(scope.Definitions, schema.FromAPIVersionAndKind(object.APIVersion, object.Kind).Group)
			return
		}
		if !kind.Is(kinds.Builtin) {
			scope.Definitions = append(scope.Definitions, kind.FullResource())
		}
		if kind.Is(kinds.Workload | kinds.RetainedFromFile) {
			scope.Stored = append(scope.Stored, live.Ref{Kind: kind, Namespace: cmp.Or(object.Namespace, namespace), Name: object.Value.GetName()})
		}
	})
	return scope, err
}
