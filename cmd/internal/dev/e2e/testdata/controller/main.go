// Command controller copies each labelled ConfigMap into a Secret beside it. The tests derive its grant from this file.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/client-go/tools/record"
)

var configMaps = schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}

var (
	elects    = flag.Bool("leader-elect", false, "wait for the lock")
	namespace = flag.String("namespace", metav1.NamespaceAll, "where to watch")
	records   = flag.Bool("events", true, "record an event for each copy")
)

type controller struct {
	typed   kubernetes.Interface
	untyped dynamic.Interface
	events  record.EventRecorder
}

func main() {
	flag.Parse()
	ctx := context.Background()
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	must(err)
	broadcaster := record.NewBroadcaster()
	c := &controller{
		typed: kubernetes.NewForConfigOrDie(config), untyped: dynamic.NewForConfigOrDie(config),
		events: broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: "copier"}),
	}
	if *records {
		broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: c.typed.CoreV1().Events("")})
	}
	_, err = c.typed.CoreV1().Namespaces().Get(ctx, "kube-system", metav1.GetOptions{})
	must(err)
	switch {
	case flag.Arg(0) == "purge":
		must(c.typed.CoreV1().Secrets(*namespace).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
		time.Sleep(time.Hour)
	case *elects:
		c.lead(ctx)
	default:
		c.run(ctx)
	}
}

func (c *controller) lead(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta:  metav1.ObjectMeta{Name: "copier", Namespace: os.Getenv("POD_NAMESPACE")},
			Client:     c.typed.CoordinationV1(),
			LockConfig: resourcelock.ResourceLockConfig{Identity: "only"},
		},
		LeaseDuration: 5 * time.Minute, RenewDeadline: 4 * time.Minute, RetryPeriod: 200 * time.Millisecond,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: c.run, OnStoppedLeading: func() {}},
	})
}

func (c *controller) run(ctx context.Context) {
	informer := coreinformers.NewConfigMapInformer(c.typed, *namespace, 0, nil)
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(added any) {
		if original := added.(*corev1.ConfigMap); original.Labels["copy"] == "true" {
			c.copyToSecret(ctx, original)
		}
	}})
	must(err)
	informer.RunWithContext(ctx)
}

func (c *controller) copyToSecret(ctx context.Context, original *corev1.ConfigMap) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: original.Name}, StringData: original.Data}
	_, err := c.typed.CoreV1().Secrets(original.Namespace).Create(ctx, secret, metav1.CreateOptions{})
	must(err)
	done := []byte(`{"metadata": {"labels": {"copy": "done"}}}`)
	_, err = c.untyped.Resource(configMaps).Namespace(original.Namespace).Patch(ctx, original.Name, types.MergePatchType, done, metav1.PatchOptions{})
	must(err)
	// The second event is a patch of the first.
	for range 2 {
		c.events.Event(original, corev1.EventTypeNormal, "Copied", "copied to a Secret")
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
