package differential

import (
	"os"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/willrun/willrun/internal/testing/testbed"
)

// Start returns a control plane for a test, and the folder that holds the programs of another system.
// It skips the test unless WILLRUN_SYSTEM names that folder, as "make differential-system" does.
func Start(t *testing.T, system string, options testbed.Options) (bed *testbed.Bed, folder string) {
	variable := "WILLRUN_" + strings.ToUpper(system)
	if folder = os.Getenv(variable); folder == "" {
		t.Skipf(`%s does not name the folder with %s; "make differential-%s" builds it`,
			variable, system, strings.ToLower(system))
	}
	log.SetLogger(logr.Discard())
	t.Setenv("GOGC", "400") // The programs inherit it, and then spend their time on scenarios.
	options.APIServerFlags = append(options.APIServerFlags, "--enable-priority-and-fairness=false")
	bed, err := testbed.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bed.Stop)
	return bed, folder
}
