package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/validator"
)

type renderFlags struct {
	validator.Options
	file, daemonSet, output, runtime string
}

func newRender(streams Streams) *cobra.Command {
	var flags renderFlags
	cmd := &cobra.Command{
		Use:   "validator -f CLUSTERPOLICY",
		Short: "Print the GPU Operator's validator DaemonSets and RBAC for a ClusterPolicy",
		Long: `Print the validator that a ClusterPolicy describes: its DaemonSet and RBAC, and those of the sandbox
validator when sandbox workloads are on. What check finds in the policy goes to standard error.`,
		Example: `  willrun render validator -f clusterpolicy.yaml
  kubectl get clusterpolicy -o yaml | willrun render validator -f - --daemonset mine.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return flags.run(args, streams) },
	}
	cmd.Flags().StringVarP(&flags.file, "filename", "f", "", "file with one ClusterPolicy, or - for standard input")
	cmd.Flags().StringVar(&flags.daemonSet, "daemonset", "", "transform the DaemonSet in this file, and print only that")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "yaml", "format: yaml, or json (a List)")
	cmd.Flags().StringVarP(&flags.Namespace, "namespace", "n", "", "the operator's namespace (default gpu-operator)")
	cmd.Flags().StringVar(&flags.DefaultImage, "default-image", "",
		"image for a policy that names none (default $VALIDATOR_IMAGE)")
	cmd.Flags().StringVar(&flags.runtime, "runtime", "containerd",
		"the GPU nodes' container runtime: containerd, crio or docker")
	completeWith(cmd, "output", "yaml", "json")
	completeWith(cmd, "runtime", "containerd", "crio", "docker")

	render := &cobra.Command{
		Use: "render", Short: "Print the objects that an operator would make", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("say what to render: validator") },
	}
	render.AddCommand(cmd)
	return render
}

func (f *renderFlags) run(args []string, streams Streams) error {
	if f.file != "" {
		args = append(args, f.file)
	}
	switch {
	case len(args) != 1:
		return errors.New("name one ClusterPolicy file with -f, or - for standard input")
	case f.output != "yaml" && f.output != "json":
		return fmt.Errorf("--output takes yaml or json, not %q", f.output)
	case !slices.Contains([]string{"containerd", "crio", "cri-o", "docker"}, f.runtime):
		return fmt.Errorf("--runtime takes containerd, crio or docker, not %q", f.runtime)
	}
	f.CRIO = f.runtime == "crio" || f.runtime == "cri-o"
	f.DefaultImage = cmp.Or(f.DefaultImage, os.Getenv("VALIDATOR_IMAGE"))

	policy, source, err := readOne[validator.ClusterPolicy](args[0], streams)
	if err != nil {
		return err
	}
	// The operator's verdict is advice here: much of it is about other parts, or about mistakes that rendering avoids.
	for _, finding := range (engine.Engine{}).CheckSource(source, engine.Request{}).Findings {
		printFinding(streams.Err, source, finding)
	}
	objects, err := f.render(&policy.Spec, streams)
	if errors.Is(err, validator.ErrNoImage) {
		return fmt.Errorf("%w: set spec.validator.image, or pass --default-image", err)
	} else if err != nil {
		return err
	}
	return f.print(objects, streams.Out)
}

func (f *renderFlags) render(spec *validator.Spec, streams Streams) ([]runtime.Object, error) {
	if f.daemonSet == "" {
		return validator.Render(spec, f.Options)
	}
	base, _, err := readOne[appsv1.DaemonSet](f.daemonSet, streams)
	if err != nil {
		return nil, err
	}
	set, err := validator.Transform(base, spec, f.Options)
	return []runtime.Object{set}, err
}

func (f *renderFlags) print(objects []runtime.Object, out io.Writer) error {
	if f.output == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(struct {
			metav1.TypeMeta
			Items []runtime.Object `json:"items"`
		}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, objects})
	}
	for _, object := range objects {
		text, err := yaml.Marshal(object)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "---\n%s", text); err != nil {
			return err
		}
	}
	return nil
}

// readOne returns the only T in a file. Other kinds are skipped, as in the output of helm template.
func readOne[T any](path string, streams Streams) (*T, *manifest.Object, error) {
	inputs, err := manifest.Open([]string{path}, streams.In, manifest.Options{})
	if err != nil {
		return nil, nil, err
	}
	kind := kinds.For[T]()
	var found []*manifest.Object
	var problems []error
	err = manifest.EachInOrder(inputs, func(object *manifest.Object) {
		if object.Type == kind {
			found = append(found, object)
		}
		for _, finding := range object.Findings {
			object.Redact(&finding)
			if (object.Type == kind || object.Type == nil) && engine.Rule(finding.Rule).Severity == diag.Error {
				line := cmp.Or(finding.Span.Line, object.Line)
				problems = append(problems, fmt.Errorf("%s:%d: %s", object.File, line, finding.Message))
			}
		}
	})
	if err := errors.Join(append(problems, err)...); err != nil {
		return nil, nil, err
	}
	if len(found) != 1 {
		return nil, nil, fmt.Errorf("%s must hold one %s of %s, and holds %d",
			path, kind.Kind, kind.GroupVersion(), len(found))
	}
	return any(found[0].Value).(*T), found[0], nil
}

func printFinding(out io.Writer, object *manifest.Object, finding diag.Finding) {
	line := fmt.Sprintf("%s:%d: %s: %s [%s]",
		object.File, cmp.Or(finding.Span.Line, object.Line), finding.Severity, finding.Message, finding.Rule)
	fmt.Fprintln(out, diag.Printable(line))
}
