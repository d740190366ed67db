package v1alpha1

// DeclaredKind says where a kind that willrun does not know has its pods.
type DeclaredKind struct {
	// APIVersion and Kind are as its objects write them.
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// PodSets each give one set of alike pods, or with wildcards one for each match.
	PodSets []DeclaredPodSet `json:"podSets"`
	// Together means that the work begins only when the minimum of every set has nodes at the same time.
	Together bool `json:"together,omitempty"`
	// Finishes means that the pods run to completion, and are no servers.
	Finishes bool `json:"finishes,omitempty"`
}

// DeclaredPodSet locates pods by field paths such as spec.roles[*].template.
// The wildcard [*] stands for each item of a list, or each value of a map.
type DeclaredPodSet struct {
	// Template is the path of a pod template, with metadata and spec. Give either this or podSpec.
	Template string `json:"template,omitempty"`
	// PodSpec is the path of a pod's spec alone.
	PodSpec string `json:"podSpec,omitempty"`
	// Count is the number of replicas. It is 1 unless stated.
	Count DeclaredNumber `json:"count,omitzero"`
	// Multiplier is the number of pods in one replica. It is 1 unless stated.
	Multiplier DeclaredNumber `json:"multiplier,omitzero"`
	// Minimum is the number of replicas with which the work begins. Unless stated it is 1, and with together all.
	Minimum DeclaredNumber `json:"minimum,omitzero"`
}

// DeclaredNumber is a number that an object may state.
type DeclaredNumber struct {
	// Path is where it does. Wildcards stand for the same items as in the path of the pods.
	Path string `json:"path,omitempty"`
	// Default applies where there is no path, or the object has nothing there.
	Default *int32 `json:"default,omitempty"`
}

// Declaration returns the declaration of a kind, or nil.
func (s *PolicySpec) Declaration(apiVersion, kind string) *DeclaredKind {
	for i := range s.Kinds {
		if declared := &s.Kinds[i]; declared.APIVersion == apiVersion && declared.Kind == kind {
			return declared
		}
	}
	return nil
}
