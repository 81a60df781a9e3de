package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"engram/engine/input"
	"engram/site/hosting"
)

// site is the playground, in a build with the tag site, and otherwise nil.
var site fs.FS

func serveCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground",
		Args:  noArguments,
		RunE:  func(cmd *cobra.Command, _ []string) error { return serve(cmd, address) },
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "Listen on `HOST:PORT`; port 0 picks a free one.")
	return cmd
}

func serve(cmd *cobra.Command, address string) error {
	tcp, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || address == "" {
		return input.KeyErrorf("addr", "%s is not a host and a port, such as 127.0.0.1:8080", input.Quote(address))
	}
	if site == nil {
		return errors.New("this build does not have the page inside; " +
			"in a clone of Engram, run ./build.sh serve, or ./build.sh and then dist/engram serve")
	}
	files, err := hosting.Handler(site)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", tcp)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	bound := *listener.Addr().(*net.TCPAddr)
	if bound.IP.IsUnspecified() { // A browser will not open such an address.
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Engram is at http://%s/\n", &bound)

	server := &http.Server{Handler: files, ReadHeaderTimeout: 10 * time.Second}
	stopWatching := context.AfterFunc(cmd.Context(), func() { server.Close() })
	defer stopWatching()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return interruption("the server has stopped")
}
