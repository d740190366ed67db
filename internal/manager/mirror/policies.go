package mirror

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/policy"
)

// PolicyName is the name of the one Policy that is followed.
const PolicyName = policy.ClusterName

// Policy is a Policy object with what is wrong with its spec.
type Policy struct {
	v1alpha1.Policy
	Mistakes []string
}

// policies is the sink of the Policy objects.
type policies struct {
	mu      sync.Mutex
	byName  map[string]*Policy
	inForce *v1alpha1.PolicySpec
}

func newPolicies() *policies { return &policies{byName: map[string]*Policy{}} }

var noPolicy = &v1alpha1.PolicySpec{}

func (p *policies) current() (*v1alpha1.PolicySpec, []*Policy) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.inForce, noPolicy), slices.Collect(maps.Values(p.byName))
}

func (p *policies) put(object metav1.Object, _ *kinds.Kind) {
	read := readPolicy(object.(*unstructured.Unstructured))
	p.mu.Lock()
	defer p.mu.Unlock()
	p.byName[read.Name] = read
	switch {
	case read.Name != PolicyName:
	case len(read.Mistakes) == 0:
		p.inForce = &read.Spec
	case p.inForce == nil:
		p.inForce = read.Status.LastGood
	}
}

// readPolicy decodes spec and status apart, so that a fault in one does not hide the other.
func readPolicy(object *unstructured.Unstructured) *Policy {
	decode := func(name string, into any) bool {
		data, err := json.Marshal(object.Object[name])
		return err == nil && manifest.Unmarshal(data, into)
	}
	read := &Policy{}
	read.Name, read.Generation = object.GetName(), object.GetGeneration()
	if !decode("status", &read.Status) {
		read.Status = v1alpha1.PolicyStatus{}
	}
	if !decode("spec", &read.Spec) {
		read.Mistakes = []string{"the spec does not decode; \"willrun check --policy\" says where"}
		return read
	}
	for _, mistake := range policy.Validate(&read.Spec, engine.RuleNames()) {
		read.Mistakes = append(read.Mistakes, mistake.Line())
	}
	return read
}

func (p *policies) remove(name cache.ObjectName) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.byName, name.Name)
	if name.Name == PolicyName {
		p.inForce = nil
	}
}

// listDone keeps what is in force when the policies cannot be read.
func (p *policies) listDone(listed sets.Set[cache.ObjectName], err error) {
	if err != nil && !errors.Is(err, errNotServed) {
		return
	}
	_, known := p.current()
	for _, old := range known {
		if name := cache.NewObjectName("", old.Name); !listed.Has(name) {
			p.remove(name)
		}
	}
}
