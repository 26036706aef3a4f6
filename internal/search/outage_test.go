package search_test

import (
	"cmp"
	"io"
	"net"
	"net/url"
	"sync"
	"testing"

	"harvest/index"
	"harvest/index/indextest"
	"harvest/internal/searchtest"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

// startDatabaseProxy forwards a loopback port to the test database at dsn, and returns the DSN of the proxy.
// stopProxy closes the port and all its connections.
func startDatabaseProxy(t *testing.T, dsn string) (proxyDSN string, stopProxy func()) {
	databaseURL, err := url.Parse(dsn)
	RequireNoError(t, err)
	serverAddress := net.JoinHostPort(databaseURL.Hostname(), cmp.Or(databaseURL.Port(), "5432"))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	RequireNoError(t, err)
	var group sync.WaitGroup
	group.Go(func() {
		var connections []net.Conn
		for {
			client, err := listener.Accept()
			if err != nil {
				break
			}
			connections = append(connections, client)
			server, err := net.Dial("tcp", serverAddress)
			if err != nil {
				break
			}
			connections = append(connections, server)
			group.Go(func() { _, _ = io.Copy(client, server) })
			group.Go(func() { _, _ = io.Copy(server, client) })
		}
		for _, connection := range connections {
			_ = connection.Close()
		}
	})
	stopProxy = func() {
		_ = listener.Close()
		group.Wait()
	}
	t.Cleanup(stopProxy)
	databaseURL.Host = listener.Addr().String()
	return databaseURL.String(), stopProxy
}

func TestSearchDocuments_ReturnsStoredFieldsWhileStoreIsUnavailable(t *testing.T) {
	dsn, stopProxy := startDatabaseProxy(t, storetest.CreatePostgresDatabase(t))
	documentStore, err := store.OpenPostgres(t.Context(), dsn)
	RequireNoError(t, err)
	defer documentStore.Close()
	storetest.PutDocuments(t, documentStore, indextest.BuildPage("a", "<title>Heron</title>A grey bird"))
	service := searchtest.NewService(t, documentStore)

	stopProxy()
	result := indextest.SearchDocuments(t, service, index.Request{Query: "bird"})
	AssertEqual(t, "partial", result.Partial, true)
	AssertEqual(t, "hits", indextest.ListHitNames(result), []string{"a"})
	AssertEqual(t, "title", result.Groups[0].Hits[0].Title, "Heron")
}
