package live

import (
	"errors"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/kinds"
)

// The API server stores a custom resource's quantity as it is written.
func TestAHugeQuantityInACustomResourceIsRefused(t *testing.T) {
	const group = `{"metadata": {"name": "a"}, "spec": {"minResources": {"cpu": "1e-999999999"}}}`
	_, err := encoded{data: []byte(group)}.decode(kinds.Find("scheduling.volcano.sh/v1beta1", "PodGroup"))
	if _, ok := errors.AsType[unreadable](err); !ok || !strings.Contains(err.Error(), "/spec/minResources/cpu") {
		t.Errorf("got %v", err)
	}
}
