package armada

import (
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The annotations that Armada reads.
const (
	GangID          = "armadaproject.io/gangId"
	GangCardinality = "armadaproject.io/gangCardinality"
	GangUniformity  = "armadaproject.io/gangNodeUniformityLabel"
	FailFast        = "armadaproject.io/failFast"
	PriceBand       = "armadaproject.io/priceBand"
)

// JobPath returns where a file's job is written.
func JobPath(index int) *field.Path { return field.NewPath("jobs").Index(index) }

// Spec returns the pod spec that the server takes, or nil, given where the job is written.
func (r *Request) Spec(job *field.Path) (*corev1.PodSpec, *field.Path) {
	if r.PodSpec == nil && len(r.PodSpecs) > 0 {
		return &r.PodSpecs[0], job.Child("podSpecs").Index(0)
	}
	return r.PodSpec, job.Child("podSpec")
}

// Cardinality returns the size of the gang that the job says it is in, or 1.
func (r *Request) Cardinality() int {
	if r.Annotations[GangID] == "" {
		return 1
	}
	size, err := strconv.Atoi(r.Annotations[GangCardinality])
	if err != nil {
		return 1
	}
	return max(size, 1)
}

// Gang is the jobs of one file that must start together.
type Gang struct {
	// Members are indexes into the file's jobs.
	Members []int
	// Alike groups the members that have a pod by what they ask of a node, so that a large gang is few pod sets.
	Alike func() [][]int
}

// Gangs returns the gang of each job of a file, or nil for a job that is in none.
func Gangs(jobs []Request) []*Gang {
	gangs, byID := make([]*Gang, len(jobs)), map[string]*Gang{}
	for i := range jobs {
		if jobs[i].Cardinality() < 2 {
			continue
		}
		id := jobs[i].Annotations[GangID]
		gang := byID[id]
		if gang == nil {
			gang = &Gang{}
			gang.Alike = sync.OnceValue(func() [][]int { return groupAlike(jobs, gang.Members) })
			byID[id] = gang
		}
		gang.Members = append(gang.Members, i)
		gangs[i] = gang
	}
	return gangs
}

func groupAlike(jobs []Request, members []int) [][]int {
	var groups [][]int
	position := map[string]int{}
	for _, i := range members {
		written, _ := jobs[i].Spec(nil)
		if written == nil {
			continue
		}
		// Ranks differ in what they run and in how they are called, which no node cares about.
		spec := written.DeepCopy()
		spec.Hostname = ""
		for _, list := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
			for j, c := range list {
				list[j] = corev1.Container{Resources: c.Resources, Ports: c.Ports, RestartPolicy: c.RestartPolicy}
			}
		}
		encoded, _ := spec.Marshal() // It cannot fail, and it sorts maps.
		signature := jobs[i].Namespace + " " + string(encoded)
		at, ok := position[signature]
		if !ok {
			at = len(groups)
			position[signature] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}
