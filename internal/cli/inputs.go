package cli

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/policy"
)

// inputFlags choose what is checked, against which cluster and under which policy.
type inputFlags struct {
	clusterFlags
	modelFlags
	files, exclude, skipKinds, ignore []string
	policy                            string
	manifestsOnly                     bool
	// policyOfFile is set by open. It is nil where the cluster's own policy applies.
	policyOfFile *v1alpha1.PolicySpec
}

func (f *inputFlags) bind(cmd *cobra.Command) {
	f.clusterFlags.bind(cmd)
	f.modelFlags.bind(cmd)
	flags := cmd.Flags()
	flags.StringSliceVarP(&f.files, "filename", "f", nil, "the same as PATH, as in kubectl")
	flags.BoolP("recursive", "R", true, "folders are always walked whole")
	cobra.CheckErr(flags.MarkHidden("recursive"))
	bindPolicy(cmd, &f.policy)
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the paths that match this pattern")
	flags.BoolVar(&f.manifestsOnly, "manifests-only", false, "skip named files that are not manifests, as in a folder")
	flags.StringSliceVar(&f.skipKinds, "skip", nil, "leave out these kinds, as Kind or apiVersion/Kind")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "turn these rules off")
}

// session is the inputs of one run, with the cluster and the policy that they are checked against.
type session struct {
	inputs    *manifest.Set
	cluster   *cluster.View
	policy    *v1alpha1.PolicySpec
	namespace string
	skipKinds []string
	// pathsLeftOut is set when a file or folder was excluded, so that finding no object is no mistake.
	pathsLeftOut bool
	// dryRun is nil unless the user has asked for it.
	dryRun admit.Server
	models models.Finder
	// readJobs is nil unless the cluster is live.
	readJobs func() *cluster.View
}

func (f *inputFlags) open(cmd *cobra.Command, args []string, streams Streams) (*session, error) {
	paths := slices.Concat(f.files, args)
	if len(paths) == 0 {
		if isTerminal(streams.In) {
			return nil, errors.New("name a file or a folder, or - for standard input")
		}
		paths = []string{"-"}
	}
	fromFile, err := loadPolicy(f.policy)
	if err != nil {
		return nil, err
	}
	f.policyOfFile = fromFile
	// The paths are chosen before the cluster is read, so its Policy cannot exclude any.
	spec, err := f.withFlags(cmp.Or(fromFile, &v1alpha1.PolicySpec{}))
	if err != nil {
		return nil, err
	}
	excludes, err := policy.ExcludePaths(spec.Exclude.Paths)
	if err != nil {
		return nil, err
	}
	leftOut := false
	exclude := func(path string) bool {
		excluded := excludes(path)
		leftOut = leftOut || excluded
		return excluded
	}
	inputs, err := manifest.Open(paths, streams.In, manifest.Options{ManifestsOnly: f.manifestsOnly, Exclude: exclude})
	if err != nil {
		return nil, err
	}
	for _, folder := range inputs.Unrendered() {
		tell(streams.Err, "%s", folder.String())
	}
	view, namespace, err := f.view(cmd, func(namespace string) (live.Scope, error) { return scopeOf(inputs, namespace) })
	if err != nil {
		return nil, err
	}
	spec, err = f.withFlags(choosePolicy(cmd, fromFile, view))
	if err != nil {
		return nil, err
	}
	view = view.With(engine.AboutToExist(inputs, namespace))
	finder, err := f.finder(cmd)
	return &session{
		inputs: inputs, cluster: view, policy: spec, namespace: namespace, skipKinds: f.skipKinds, pathsLeftOut: leftOut,
		models: finder,
	}, err
}

// withFlags returns a copy of a policy with the flags laid over it.
func (f *inputFlags) withFlags(base *v1alpha1.PolicySpec) (*v1alpha1.PolicySpec, error) {
	spec := new(*base)
	levels := map[string]v1alpha1.Level{}
	maps.Copy(levels, spec.Rules)
	for _, name := range f.ignore {
		if _, err := findRule(name); err != nil {
			return nil, err
		}
		levels[name] = v1alpha1.LevelOff
	}
	spec.Rules = levels
	spec.Exclude.Paths = slices.Concat(spec.Exclude.Paths, f.exclude)
	return spec, nil
}

// includes reports whether an object is to be checked.
func (s *session) includes(object *manifest.Object) bool {
	skipped := func(kind string) bool {
		return strings.EqualFold(kind, object.Kind) || strings.EqualFold(kind, object.APIVersion+"/"+object.Kind)
	}
	if object.Kind != "" && slices.ContainsFunc(s.skipKinds, skipped) {
		return false
	}
	namespace := object.Namespace
	if object.Type != nil && !object.Type.Is(kinds.ClusterScoped) {
		namespace = cmp.Or(namespace, s.namespace)
	}
	return !slices.Contains(s.policy.Exclude.Namespaces, namespace)
}

func (s *session) engine() engine.Engine {
	return engine.Engine{
		Cluster: s.cluster, Policy: s.policy, Namespace: s.namespace,
		DryRun: s.dryRun, Models: s.models, ReadJobs: s.readJobs,
	}
}
