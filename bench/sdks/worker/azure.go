package main

import (
	"context"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/storage/armstorage"
)

// Every Azure model decodes into a map[string]json.RawMessage and calls Unmarshal for each field.
// It encodes by way of a map[string]any.
var azureJobs = []job{
	{"azure/list-accounts", func(api *cannedAPI) step {
		client := azureClients(api).NewAccountsClient()
		return calling(api, compact("azure/accounts"), func(int) (armstorage.AccountsClientListResponse, error) {
			return client.NewListPager(nil).NextPage(context.Background())
		})
	}},
	{"azure/set-policy", func(api *cannedAPI) step {
		client := azureClients(api).NewManagementPoliciesClient()
		policies := decoded[armstorage.ManagementPolicy](compact("azure/policy"))
		return calling(api, indented("azure/policy"), func(i int) (armstorage.ManagementPoliciesClientCreateOrUpdateResponse, error) {
			return client.CreateOrUpdate(context.Background(), "group", "account", armstorage.ManagementPolicyNameDefault, policies[i], nil)
		})
	}},
	{"azure/encode-accounts", func(*cannedAPI) step {
		return encoding(decoded[armstorage.AccountListResult](compact("azure/accounts")))
	}},
}

func azureClients(api *cannedAPI) *armstorage.ClientFactory {
	services := map[cloud.ServiceName]cloud.ServiceConfiguration{cloud.ResourceManager: {Audience: apiURL, Endpoint: apiURL}}
	options := policy.ClientOptions{Transport: api.client(), Cloud: cloud.Configuration{Services: services}}
	return must(armstorage.NewClientFactory("subscription", madeUpCredential{}, &arm.ClientOptions{ClientOptions: options}))
}

type madeUpCredential struct{}

func (madeUpCredential) GetToken(context.Context, policy.TokenRequestOptions) (azcore.AccessToken, error) {
	return azcore.AccessToken{Token: "token", ExpiresOn: time.Now().Add(time.Hour)}, nil
}
